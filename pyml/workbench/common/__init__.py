"""What every part of the workbench uses: errors, link settings, the cache and wording."""
