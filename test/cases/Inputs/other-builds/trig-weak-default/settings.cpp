float pitch() { return 2764.6f; }
