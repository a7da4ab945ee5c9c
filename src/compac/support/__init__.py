"""What any program needs: files, processes, the terminal, a time limit, and near names."""
