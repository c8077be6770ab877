# The registry's machines have no CUDA. This project builds without it, and its test compiles and runs the engine.
bcr_test_module:
  module_path: test_projects/bazel_optional_cuda
  matrix:
    platform: [debian11, ubuntu2204]
    bazel: [7.x, 8.x, 9.x]
  tasks:
    run_test_module:
      name: Build and test a project with CUDA off
      platform: ${{ platform }}
      bazel: ${{ bazel }}
      build_targets: ["//..."]
      test_targets: ["//..."]
