"""The findings, the sheets, and the writing of reports/."""
