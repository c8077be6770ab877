// What NVIDIA's libraries open on first use, on stand-ins that really open it.

#include <gtest/gtest.h>

#include "harness/sandbox.h"
#include "load/prediction.h"

namespace csc {
namespace {

class FirstUse : public Sandbox {
 protected:
  FirstUse() { use_script("load/late_needs_test.sh"); }

  void SetUp() override { given("two_users_of_cudnn; remember LD_LIBRARY_PATH=dnn:kit/lib"); }
};

TEST_F(FirstUse, AreListedWithHowMuchTheyMatter) {
  expect_success("./convolves", {});
  expect_quiet("load convolves",
               {"built for CUDA 97 and cuDNN 96", "note[library-not-found]: there is no NVIDIA driver"});
  const Prediction prediction = read_prediction(sh("load convolves --format json"));
  EXPECT_FALSE(prediction["libcudnn.so.96"].dlopen);
  EXPECT_TRUE(prediction["libcublasLt.so.97"].dlopen);
  EXPECT_EQ(prediction["libcublasLt.so.97"].path, "./kit/lib/libcublasLt.so.97");
  EXPECT_EQ(prediction["libcublasLt.so.97"].need, "required");
  EXPECT_EQ(prediction["libnvrtc.so.97"].need, "optional");
}

TEST_F(FirstUse, APartThatIsCalledIsRequiredAndACommonOneExpected) {
  given("rm dnn/libcudnn_cnn.*");
  expect_failure("./convolves", "libcudnn_cnn.so.96");
  expect_finding("load convolves", "error[library-not-found]",
                 {"libcudnn_cnn.so.96", "install the whole of cuDNN 96.4.0"});
  expect_success("./creates", {});
  expect_finding("load creates", "warning[library-not-found]", {"libcudnn_cnn.so.96"});
  expect_quiet("CUDNN_LIB_CONFIG=GRAPH_JIT_ONLY load creates");
}

TEST_F(FirstUse, ARarePartMayBeLeftOut) {
  given("program recurs 'int main() { return cudnnRNNForward(); }' -Ldnn -lcudnn; rm dnn/libcudnn_adv.*");
  expect_quiet("load convolves");
  expect_failure("./recurs", "libcudnn_adv.so.96");
  expect_finding("load recurs", "error[library-not-found]", {"libcudnn_adv.so.96"});
}

TEST_F(FirstUse, ATruncatedPartIsNamed) {
  given("truncate -s 3000 dnn/libcudnn_ops.so.96.4.0");
  EXPECT_NE(sh("./convolves").status, 0);
  expect_finding("load convolves", "error[library-unreadable]", {"libcudnn_ops.so.96", "truncated"});
}

TEST_F(FirstUse, PartsOfTwoReleasesAreAnError) {
  given("split_cudnn other 96.2.1 97; rm dnn/libcudnn_ops.*; cp other/libcudnn_ops.so.96 dnn");
  expect_finding("load convolves", "error[mixed-releases]", {"96.4.0", "96.2.1", "./dnn/libcudnn_ops.so.96"});
}

TEST_F(FirstUse, TheFullReleaseIsTriedBeforeTheMajor) {
  given("split_cudnn other 96.2.1 97; rm other/libcudnn.*");
  expect_quiet("LD_LIBRARY_PATH=other:dnn:kit/lib load convolves --tree", {"./dnn/libcudnn_graph.so.96.4.0"});
  given("rm dnn/libcudnn_*");
  expect_finding("LD_LIBRARY_PATH=other:dnn:kit/lib load convolves", "warning[mixed-releases]", {"96.4.0", "96.2.1"});
}

TEST_F(FirstUse, ASymlinkAcrossMajorsIsAnErrorThoughDlopenTakesIt) {
  given("rm kit/lib/libcublasLt*; library kit/lib cublasLt 98.0 ''; ln -s libcublasLt.so.98 kit/lib/libcublasLt.so.97");
  expect_success("opens dnn/libcudnn_graph.so.96 'multiply()'", {});
  expect_finding("load creates", "error[soname-mismatch]: libcublasLt.so.97 is really libcublasLt.so.98");
}

TEST_F(FirstUse, ACudnnForAnotherCudaFailsOrBringsItAlong) {
  given(R"(fake_cuda new 98.0; program app 'int main() { return cudnnCreate(); }' -Ldnn -lcudnn -Lnew/lib -lcudart)");
  expect_finding("LD_LIBRARY_PATH=dnn:new/lib load app",
                 "error[cuda-major-mismatch]: cuDNN 96.4.0 was built for CUDA 97; this machine has CUDA 98.0",
                 {"libcublasLt.so.97"});
  expect_finding("LD_LIBRARY_PATH=dnn:new/lib:kit/lib load app",
                 "warning[cuda-major-mismatch]: app was built for CUDA 98, but would load a cuDNN 96.4.0 for CUDA 97");
}

TEST_F(FirstUse, TensorRtNeedsItsResourcesOnlyToBuild) {
  given("two_users_of_a_tensorrt_without_resources");
  expect_failure("./builds", "libnvinfer_builder_resource.so.95.0.1");
  expect_finding("load builds", "warning[library-not-found]", {"libnvinfer_builder_resource.so.95.0.1"});
  expect_quiet("load runs");
}

TEST_F(FirstUse, AnyOneOfTensorRtsResourcesForSingleArchitecturesWillDo) {
  given("a_tensorrt_that_composes_its_resources_name");
  expect_failure("./builds", "libnvinfer_builder_resource_sm86.so.95.14.1");
  given(
      "library trt nvinfer_builder_resource_win_sm86 95.14.1 ''; library trt nvinfer_builder_resource_sm86 95.13.0 ''");
  expect_finding("load builds", "warning[library-not-found]", {"libnvinfer_builder_resource_ptx.so.95.14.1"});
  given("library trt nvinfer_builder_resource_sm86 95.14.1 ''; ./builds");
  expect_quiet("load builds");
}

TEST_F(FirstUse, CheckSeesThemInItsProbeToo) {
  given("add_a_split_cudnn_to_the_kit; remember LD_LIBRARY_PATH= CUDA_HOME=$PWD/kit");
  expect_quiet("check cudnn");
  given("split_cudnn other 96.2.1 97; rm kit/lib/libcudnn_ops.*; cp other/libcudnn_ops.so.96 kit/lib");
  expect_finding("check cudnn", "error[mixed-releases]", {"96.4.0", "96.2.1"});
  expect_finding("LD_LIBRARY_PATH=kit/lib check cudnn", "warning[mixed-releases]");
}

}  // namespace
}  // namespace csc
