"""Session state, shared controls and the player: everything that needs Streamlit."""
