"""What bench/tables measures, and the peers that it runs."""
