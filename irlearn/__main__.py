"""`python -m irlearn` does what the `irlearn` command does."""

from .cli import main

if __name__ == "__main__":
    main()
