# The one place that states the version, for the engine and the package alike.
set(CudaStackCheck_VERSION 0.2.0)
