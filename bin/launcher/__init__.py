"""What the scripts in bin/ do. It runs before anything is installed, so it is all stdlib."""
