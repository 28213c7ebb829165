"""Why a test failed. A worker makes a small `Diagnosis`; the terminal and the HTML report show it."""
