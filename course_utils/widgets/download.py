"""A button that starts downloads, so that none starts unasked."""

from .. import downloads
from ..base import CourseError


def download_button(*names: str) -> None:
    """Offers whichever of these downloads are missing. Shows nothing if all are here."""
    missing = [downloads.describe(name) for name in names if not downloads.have(name)]
    if not missing:
        return
    import ipywidgets
    from markupsafe import Markup

    from .live import display_with_fallback

    titles, megabytes = " and ".join(each.title for each in missing), sum(each.megabytes for each in missing)
    button = ipywidgets.Button(
        description=f"Download {titles} ({megabytes} MB)", layout={"width": "max-content"}
    )
    log = ipywidgets.Output()

    def fetch(_: object) -> None:
        button.disabled = True
        log.clear_output()
        with log:
            try:
                for each in missing:
                    downloads.get(each.name)
                print("Done. Run the notebook's cells again, from the top, to use it.")
            except CourseError as error:
                print(error)
            finally:
                button.disabled = all(downloads.have(each.name) for each in missing)

    button.on_click(fetch)
    display_with_fallback(ipywidgets.VBox([button, log]), Markup(), "")
