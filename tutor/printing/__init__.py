"""The question paper and its mark scheme, as PDFs."""
