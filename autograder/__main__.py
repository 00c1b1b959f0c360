from .cli import main

main(prog_name="lookalike-class")
