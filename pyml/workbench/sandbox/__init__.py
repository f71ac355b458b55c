"""What runs beside a user's code, in the sandbox. The ordinary workers are not given this folder."""
