"""The flags of @local_config_cuda, and the settings that its macros select on."""

load(":text.bzl", "code", "target")

def _either(name, first, second):
    return target("alias", name, actual = code("select(%r)" % {first: first, "//conditions:default": second}))

def _both(name, first, second):
    return target("alias", name, actual = code("select(%r)" % {first: second, "//conditions:default": first}))

def root_settings(compiler):
    """The targets of the root package, given the default of --//:cuda_compiler."""
    return [
        target("bool_flag", "enable_cuda", build_setting_default = False),
        target("string_flag", "cuda_compiler", build_setting_default = compiler, values = ["nvcc", "clang"]),
        target("config_setting", "enabled_by_flag", flag_values = {":enable_cuda": "True"}),
        target("config_setting", "never", flag_values = {":cuda_compiler": "none"}),
        target("config_setting", "is_cuda_compiler_nvcc", flag_values = {":cuda_compiler": "nvcc"}),
        target("config_setting", "is_cuda_compiler_clang", flag_values = {":cuda_compiler": "clang"}),
        _either("enabled_by_define", "//cuda:using_nvcc_by_define", "//cuda:using_clang_by_define"),
        _either("is_cuda_enabled", ":enabled_by_flag", ":enabled_by_define"),
    ]

def cuda_settings():
    """The targets of //cuda."""
    return [
        target("config_setting", "using_nvcc_by_define", define_values = {"using_cuda_nvcc": "true"}),
        target("config_setting", "using_clang_by_define", define_values = {"using_cuda_clang": "true"}),
        target("config_setting", "optimised", values = {"compilation_mode": "opt"}),
        target("config_setting", "darwin", constraint_values = ["@platforms//os:osx"]),
        target("config_setting", "freebsd", constraint_values = ["@platforms//os:freebsd"]),
        _both("clang_by_flags", "//:is_cuda_compiler_clang", "//:is_cuda_enabled"),
        _either("using_clang", ":using_clang_by_define", ":clang_by_flags"),
        target("alias", "using_nvcc", actual = code(
            'select({":using_clang": "//:never", "//conditions:default": "//:is_cuda_enabled"})',
        )),
        _both("using_clang_opt", ":using_clang", ":optimised"),
        target("bool_flag", "include_cuda_libs", build_setting_default = False),
        target("bool_flag", "override_include_cuda_libs", build_setting_default = False),
        target("alias", "cuda_tools", actual = "//:is_cuda_enabled"),
        # Under this one, XLA would link rules_ml_toolchain's own repositories. Without it, XLA opens the libraries at
        # run time, as TensorFlow 2.16 does.
        target("alias", "cuda_tools_and_libs", actual = "//:never"),
    ]
