"""The supply of deals that are proven winnable."""
