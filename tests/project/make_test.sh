# shellcheck shell=bash

# Its top Makefile enters a subdirectory, and includes a file that it would make.
recursive_makefiles() {
  mkdir lib
  printf '%s\n' '#include <cudnn.h>' 'int f() { return CALL(); }' >lib/net.c
  echo 'int f(void); int main(void) { return f(); }' >main.c
  cat >Makefile <<'END'
export CALL = cudnnCreate
app: main.o lib/libnet.a ; $(CC) -o $@ main.o -Llib -lnet -Lkit/lib -Wl,-rpath,$(CURDIR)/kit/lib \
  -lcudnn -lcudart
lib/libnet.a: ; $(MAKE) -C lib
-include settings.mk
settings.mk: ; touch $@
END
  cat >lib/Makefile <<'END'
CFLAGS = -I../kit/include -DCALL=$(CALL) -Werror=implicit-function-declaration
libnet.a: net.o ; $(AR) rcs $@ $^
-include settings.mk
settings.mk: ; touch $@
END
  touch settings.mk lib/settings.mk
}

# One archive reaches the linker inside a flag, and a script makes the other.
makefile_with_hidden_libraries() {
  printf '%s\n' '#include <cudnn.h>' 'int main(void) { return 0; }' >main.c
  echo 'int own;' >own.c
  echo 'mkdir -p vendor && ar rcs vendor/libvendored.a' >vendor.sh
  cat >Makefile <<'END'
CFLAGS = -Ikit/include
app: main.o libown.a vendor
	$(CC) -std=c++17 main.o -o $@ -Wl,--whole-archive,libown.a,--no-whole-archive -Lvendor -lvendored \
	  -Lkit/lib -Wl,-rpath,$(CURDIR)/kit/lib -lcudnn -lcudart
libown.a: own.o ; $(AR) rcs $@ $^
vendor: ; sh vendor.sh
END
}

# kernel_makefile TOOLKIT 'NVCC FLAGS'
kernel_makefile() {
  printf '%s\n' '__global__ void step() {}' 'int main() { return cudaDeviceSynchronize(); }' >main.cu
  printf '%s\n' "CUDA_HOME ?= $1" 'GPU_ARCH = 35' "FLAGS = $2" \
    "app: main.cu ; \$(CUDA_HOME)/bin/nvcc --threads 0 \$(FLAGS) \$< -o \$@" >Makefile
}

# Each directory has a rule for its own file alone, and the top Makefile enters them in order.
chain_of_directories() {
  mkdir first middle last
  echo 'int one(void) { return 0; }' >first/one.c
  echo 'int two(void) { return 0; }' >middle/two.c
  printf '%s\n' '#include <cudnn.h>' 'int main(void) { return cudnnCreate(); }' >last/main.c
  cat >Makefile <<'END'
.PHONY: first middle last
last: middle ; $(MAKE) -C $@
middle: first ; $(MAKE) -C $@
first: ; $(MAKE) -C $@
END
  echo 'one.o:' >first/Makefile
  cat >middle/Makefile <<'END'
libboth.a: two.o ../first/one.o ; $(AR) rcs $@ $^
END
  cat >last/Makefile <<'END'
KIT = $(abspath ../kit)
CFLAGS = -I$(KIT)/include
CUDNN = -lcudnn
app: main.o ../middle/libboth.a ; $(CC) -o $@ $^ -L$(KIT)/lib -Wl,-rpath,$(KIT)/lib $(CUDNN) -lcudart
END
}

# Nothing tells the program's link where the dependency of its shared library is.
makefile_with_a_large_file() {
  seq -f 'extern int padding_%g;' 10000 >padding.h
  printf '%s\n' '#include <cudnn.h>' '#include "padding.h"' 'int f(void) { cudnnCreate(); return 0; }' >net.c
  echo 'int f(void); int main(void) { return f(); }' >main.c
  cat >Makefile <<'END'
CFLAGS = -Ikit/include -fPIC
LDLIBS =
app: main.o libnet.so ; $(CC) -o $@ main.o -L. -lnet $(LDLIBS)
libnet.so: net.o ; $(CC) -shared -o $@ $^ -Wl,--as-needed -L$(CURDIR)/kit/lib -lcudnn -lcudart $(LDLIBS)
END
}

# A program links a library of another directory, which gets cuDNN from a convenience library.
autotools_project() {
  mkdir lib tool
  printf '%s\n' '#include <cudnn.h>' 'int f(void) { cudnnCreate(); return 0; }' >lib/net.c
  echo 'int g(void) { return 0; }' >lib/stack.c
  echo 'int f(void); int main(void) { return f(); }' >tool/main.c
  cat >configure.ac <<'END'
AC_INIT([net], [1])
AM_INIT_AUTOMAKE([foreign])
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile lib/Makefile tool/Makefile])
AC_OUTPUT
END
  echo 'SUBDIRS = lib tool' >Makefile.am
  cat >lib/Makefile.am <<'END'
KIT = $(abs_top_srcdir)/kit
STACK = -lcudnn -lcudart
RUN_PATH = -R $(KIT)/lib
AM_CPPFLAGS = -I$(KIT)/include
noinst_LTLIBRARIES = libstack.la
libstack_la_SOURCES = stack.c
libstack_la_LIBADD = -L$(KIT)/lib $(STACK)
lib_LTLIBRARIES = libnet.la
libnet_la_SOURCES = net.c
libnet_la_LIBADD = libstack.la
libnet_la_LDFLAGS = -version-info 2:0:1 -no-undefined -export-symbols-regex '^f$$' $(RUN_PATH)
END
  printf '%s\n' 'bin_PROGRAMS = app' 'app_SOURCES = main.c' 'app_LDADD = ../lib/libnet.la' >tool/Makefile.am
  autoreconf --install
}
