"""Small rules for a generated repository, which can count on no other."""

def _unavailable_impl(ctx):
    fail(ctx.attr.message)

unavailable = rule(implementation = _unavailable_impl, attrs = {"message": attr.string()})

def _notice_impl(ctx):
    print("CudaStackCheck: " + ctx.attr.message)  # buildifier: disable=print

notice = rule(implementation = _notice_impl, attrs = {"message": attr.string()})

def _flag_impl(ctx):
    values = getattr(ctx.attr, "values", [True, False])
    if ctx.build_setting_value not in values:
        fail("%s is one of %s, not %r" % (ctx.label.name, values, ctx.build_setting_value))
    return []

bool_flag = rule(implementation = _flag_impl, build_setting = config.bool(flag = True))

string_flag = rule(
    implementation = _flag_impl,
    attrs = {"values": attr.string_list()},
    build_setting = config.string(flag = True),
)
