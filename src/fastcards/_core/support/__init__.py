"""What every layer needs: errors, argument checks, saved state, files and threads."""
