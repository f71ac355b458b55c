"""What only a script written for scikit-learn needs. `sklearn_compat` imports these modules on demand."""
