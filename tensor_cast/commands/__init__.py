"""One module for each command, from which the command line, the API and the page take it."""
