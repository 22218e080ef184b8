"""The command line: arguments in, text out. Each command's module is loaded only when it runs."""
