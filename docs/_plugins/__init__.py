"""The code that builds the site. It is not part of the site or of the package."""
