"""The subcommands of `kiwf`. Each imports Django only when it runs."""
