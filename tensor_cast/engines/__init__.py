"""What each serving engine does, in one folder an engine, and the code that loads those folders."""
