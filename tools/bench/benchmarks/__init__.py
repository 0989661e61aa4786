"""Each module is a benchmark, which run.py finds by itself. It has a docstring for the help,
`run(arguments)`, and `add_arguments(parser)` if it takes any."""
