// What a plugin may leave to the program that loads it.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

using Hosts = Sandbox;

TEST_F(Hosts, APostgresqlPluginLeavesItsSymbolsToTheServer) {
  given("library . pq 5 'int pq_connect() {}'; remember LD_LIBRARY_PATH=$PWD");
  given("plugin ext.so 'int Pg_magic_func() { return palloc() + pq_sendbytes() + pq_connect(); }' -L. -lpq");
  given("plugin server.so 'int palloc() {} int pq_sendbytes() {}'; opens global:./server.so ./ext.so");
  expect_quiet("load ext.so", {"its host supplies"});
}

TEST_F(Hosts, TheLauncherHasLoadedLibjvm) {
  given("plugin server/libjvm.so 'int JVM_Halt() {}' -Wl,-soname,libjvm.so");
  given(
      "plugin libjava.so 'int halt() { return JVM_Halt(); }' -Lserver -ljvm; opens global:server/libjvm.so "
      "./libjava.so");
  expect_quiet("load ./libjava.so", {"its host supplies libjvm.so"});
}

TEST_F(Hosts, ANameLikeAHostsIsNoExcuseWhereAnotherCopyHasIt) {
  given("library new graph 1 'int rb_insert() {}'; library old graph 1 ''; remember LD_LIBRARY_PATH=$PWD/old:$PWD/new");
  given("plugin user.so 'int f() { return rb_insert(); }' -Lnew -lgraph");
  expect_failure("opens ./user.so", "undefined symbol: rb_insert");
  expect_finding("load user.so", "error[symbol-missing]", {"libgraph.so.1", "tried"});
}

}  // namespace
}  // namespace csc
