"""`python -m irlearn` does what the `irlearn` command does."""

from ._cli import main

if __name__ == "__main__":
    main()
