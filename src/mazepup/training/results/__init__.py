"""What training and solving give back. Each result prints, draws and saves itself."""
