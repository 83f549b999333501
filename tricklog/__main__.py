from tricklog.cli import main

main(prog_name="tricklog")
