"""A view goes in; a picture or text comes out."""
