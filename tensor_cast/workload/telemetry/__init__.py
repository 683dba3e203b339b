"""What a running server reports of itself: dumps of /metrics, and exports of Prometheus and Grafana."""
