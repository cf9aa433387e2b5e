"""Written orders on the site: pasting, uploading and downloading a sheet."""
