"""Path tracing: the only module that talks to Mitsuba."""

import importlib
from typing import Any

import numpy as np

from .arrays import Floats, Mask, Pixels
from .factors import Camera, Quality, Shot
from .lighting import panorama
from .meshes import compass
from .parts import Part
from .sensor import OVERSAMPLING, develop
from .staging import posed_subject, surroundings

# Mitsuba's classes exist only once a variant is set, so its type stubs are of no help.
mi: Any = importlib.import_module("mitsuba")
mi.set_variant("scalar_rgb")

_AIM = np.array([0, 0, 3.2])  # About the middle of a fruit.
_FIELD_OF_VIEW = 36.0
_MASK_RAYS = 2  # Along each side of a pixel.


def _bitmap(image: Floats) -> Any:
    return mi.Bitmap(np.ascontiguousarray(image, dtype=np.float32))


def _material(part: Part, colour: Floats) -> dict[str, Any]:
    base: dict[str, Any]
    if colour.ndim == 1:
        base = {"type": "rgb", "value": colour.tolist()}
    elif colour.ndim == 2:
        base = {"type": "mesh_attribute", "name": "vertex_color"}
    else:
        base = {"type": "bitmap", "bitmap": _bitmap(colour), "raw": True, "wrap_mode": "clamp"}
    material: dict[str, Any] = {
        "type": "principled",
        "base_color": base,
        "roughness": part.roughness,
        "specular": part.shine,
        "metallic": float(part.metal),
    }
    if part.relief is not None:
        heights = {"type": "bitmap", "bitmap": _bitmap(part.relief), "raw": True}
        material = {"type": "bumpmap", "heights": heights, "material": material}
    return {"type": "twosided", "material": material}


def _shape(part: Part) -> Any:
    mesh, colour = part.mesh, np.clip(np.asarray(part.colour, dtype=np.float32), 0, 0.95)
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(_material(part, colour), parallel=False)
    shape = mi.Mesh(
        "part",
        len(mesh.points),
        len(mesh.triangles),
        props=properties,
        has_vertex_normals=mesh.smooth,
        has_vertex_texcoords=mesh.uv is not None,
    )
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = mesh.points.astype(np.float32).ravel()
    buffers["faces"] = mesh.triangles.astype(np.uint32).ravel()
    if mesh.uv is not None:
        buffers["vertex_texcoords"] = mesh.uv.astype(np.float32).ravel()
    buffers.update()
    if colour.ndim == 2:
        shape.add_attribute("vertex_color", 3, colour.ravel())
    return shape


def _sensor(camera: Camera, side: int, samples: int, pinhole: bool) -> dict[str, Any]:
    distance = camera.frame / 2 / np.tan(np.radians(_FIELD_OF_VIEW / 2))
    origin = _AIM + distance * compass(camera.bearing, camera.elevation)
    lens = {"type": "thinlens", "aperture_radius": camera.aperture, "focus_distance": distance - 2}
    return {
        **({"type": "perspective"} if pinhole else lens),
        "fov": _FIELD_OF_VIEW,
        "to_world": mi.ScalarTransform4f().look_at(origin.tolist(), _AIM.tolist(), [0, 0, 1]),
        # Its own seed, or every picture of a set would share one pattern of noise.
        "sampler": {"type": "multijitter", "sample_count": samples, "seed": camera.seed},
        "film": {"type": "hdrfilm", "width": side, "height": side, "filter": {"type": "box"}},
    }


def _trace(parts: list[Part], **settings: dict[str, Any]) -> Floats:
    # Mitsuba seeds by block, and would otherwise size its blocks by the number of cores.
    settings["integrator"] = settings["integrator"] | {"block_size": 32}
    shapes = {f"part_{number}": _shape(part) for number, part in enumerate(parts)}
    scene = mi.load_dict({"type": "scene", **settings, **shapes}, parallel=False, optimize=False)
    return np.array(mi.render(scene))


def photograph(shot: Shot, quality: Quality) -> Pixels:
    """The picture, as (side, side, 3) bytes."""
    radiance = _trace(
        posed_subject(shot, quality.detail) + surroundings(shot, quality.detail),
        integrator={"type": "path", "max_depth": 4},
        sensor=_sensor(
            shot.camera, quality.side * OVERSAMPLING, quality.samples // OVERSAMPLING**2, pinhole=False
        ),
        room={
            "type": "envmap",
            "bitmap": _bitmap(panorama(shot.light)),
            "to_world": mi.ScalarTransform4f().rotate([1, 0, 0], 90),  # Mitsuba's panoramas have y up.
        },
    )
    return develop(radiance, shot.camera)


def subject_mask(shot: Shot, quality: Quality) -> Mask:
    """True where the subject covers most of a pixel, with nothing in front of it."""
    subject = posed_subject(shot, quality.detail)
    sensor = _sensor(shot.camera, quality.side * _MASK_RAYS, 1, pinhole=True)
    alone, in_scene = (
        _trace(parts, integrator={"type": "depth"}, sensor=sensor)[..., 0]
        for parts in (subject, subject + surroundings(shot, quality.detail))
    )
    seen = (alone > 0) & np.isclose(alone, in_scene)
    return np.asarray(
        seen.reshape(quality.side, _MASK_RAYS, quality.side, _MASK_RAYS).mean(axis=(1, 3)) >= 0.5
    )
