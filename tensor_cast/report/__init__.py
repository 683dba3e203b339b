"""Results for people and for other programs: records, reports, charts and traces."""
