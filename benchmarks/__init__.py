"""Speed and accuracy, measured beside the peers: `python -m benchmarks [NAME...]`."""
