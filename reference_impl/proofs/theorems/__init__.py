"""The theorems that belong to no single loss."""
