"""What every layer may use: settings, folders, the work budget, kernels and the trace.

Nothing is imported here, because a tournament entry must connect before it loads numpy.
"""
