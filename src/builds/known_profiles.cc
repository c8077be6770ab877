#include <optional>
#include <string>
#include <vector>

#include "builds/job.h"
#include "builds/profile.h"
#include "model/report.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kCaffeProfile = R"(title BVLC Caffe 1.0
source its docs/installation.md and Makefile
require cuda>=5
require nvcc
require cublas
require curand
require protobuf
require gflags
require glog
optional cudnn
tested cudnn==7
source its src/caffe/layers/cudnn_conv_layer.cpp
symbol cudnnGetConvolutionForwardAlgorithm
symbol cudnnGetConvolutionBackwardDataAlgorithm
symbol cudnnGetConvolutionBackwardFilterAlgorithm
source its src/caffe/util/io.cpp, which gives SetTotalBytesLimit two arguments
tested protobuf<3.18
source its src/caffe/common.cpp, which reads fields of cudaDeviceProp that CUDA 13 lacks
tested cuda<13
)";

constexpr const char* kNvcaffeProfile = R"(title NVCaffe 0.17
source its Makefile
require cuda
require nvcc
require cublas
require curand
require protobuf
require gflags
require glog
optional nccl
source its include/caffe/util/cudnn.hpp
optional cudnn>=6
)";

// Releases major.from to major.to were tested with this pair.
struct TestedPair {
  int major;
  int from;
  int to;
  const char* cuda;
  const char* cudnn;
};

constexpr TestedPair kTensorFlowPairs[] = {
    {1, 0, 2, "8", "5.1"},      {1, 3, 4, "8", "6"},        {1, 5, 12, "9", "7"},       {1, 13, 15, "10.0", "7.4"},
    {2, 0, 0, "10.0", "7.4"},   {2, 1, 3, "10.1", "7.6"},   {2, 4, 4, "11.0", "8.0"},   {2, 5, 11, "11.2", "8.1"},
    {2, 12, 13, "11.8", "8.6"}, {2, 14, 14, "11.8", "8.7"}, {2, 15, 15, "12.2", "8.9"}, {2, 16, 17, "12.3", "8.9"},
    {2, 18, 21, "12.5", "9.3"},
};

// Its package gives ranges in place of one pair.
constexpr const char* kTensorFlow222 = R"(title TensorFlow 2.22
source the requirements of tensorflow[and-cuda] 2.22 on PyPI
require cublas
tested cuda>=12.5,<13
tested cudnn>=9.10,<10
)";

// Builds for other pairs carry the same numbers, so none of this is a hard rule. From 1.7, a major stands for its
// minors.
constexpr TestedPair kOnnxRuntimePairs[] = {
    {1, 0, 1, "10.0", "7"}, {1, 2, 4, "10.1", "7"}, {1, 5, 6, "10.2", "8"},
    {1, 7, 18, "11", "8"},  {1, 19, 26, "12", "9"}, {1, 27, 32, "13", "9"},
};

std::string onnxruntime_source(const Version& release) {
  if (compare(release, {{1, 28}}) >= 0) return "the requirements of onnxruntime-gpu[cuda,cudnn] on PyPI";
  return "the requirements of the CUDA execution provider at onnxruntime.ai, for the default build";
}

std::string tested_lines(const TestedPair& pair) {
  return concat({"require cublas\ntested cuda==", pair.cuda, "\ntested cudnn==", pair.cudnn, "\n"});
}

std::string tensorflow_rules(const Version& release) {
  std::string text;
  if (compare(release, {{1, 15}}) >= 0) {
    text +=
        "source CUDA 10.0 is the oldest in the software requirements of tensorflow.org/install/gpu from 1.15 "
        "on\nrequire cuda>=10\nsymbol cublasGemmStridedBatchedEx\n";
  }
  if (compare(release, {{2, 2}}) <= 0)
    text += "source its stream_executor/cuda/cuda_dnn.cc\nsymbol cudnnGetConvolutionForwardAlgorithm\n";
  return text;
}

std::vector<Profile> make_profiles() {
  std::vector<Profile> profiles = {{"caffe", kCaffeProfile}, {"nvcaffe", kNvcaffeProfile}};
  for (const TestedPair& pair : kTensorFlowPairs) {
    for (Version release{{pair.major, pair.from}}; release.at(1) <= pair.to; ++release.parts[1]) {
      profiles.push_back(
          {"tensorflow-" + release.text(), "title TensorFlow " + release.text() +
                                               "\nsource the tested configurations at tensorflow.org/install/source\n" +
                                               tested_lines(pair) + tensorflow_rules(release)});
    }
  }
  profiles.push_back({"tensorflow-2.22", kTensorFlow222 + tensorflow_rules({{2, 22}})});
  for (const TestedPair& pair : kOnnxRuntimePairs) {
    for (Version release{{pair.major, pair.from}}; release.at(1) <= pair.to; ++release.parts[1]) {
      profiles.push_back(
          {"onnxruntime-" + release.text(), concat({"title onnxruntime ", release.text(), "\nsource ",
                                                    onnxruntime_source(release), "\n", tested_lines(pair)})});
    }
  }
  return profiles;
}

}  // namespace

const std::vector<Profile>& built_in_profiles() {
  static const std::vector<Profile> profiles = make_profiles();
  return profiles;
}

std::optional<Profile> profile_of_newer_release(const std::string& name) {
  const std::string project = before(name, "-");
  const Version release = leading_version(after(name, "-")).first(2);
  Version newest;
  for (const Profile& profile : built_in_profiles()) {
    if (starts_with(profile.name, project + "-")) newest = leading_version(after(profile.name, "-"));
  }
  if (!newest.known() || release.parts.size() < 2 || compare(release, newest) <= 0) return std::nullopt;

  const bool is_tensorflow = project == "tensorflow";
  const std::string title = is_tensorflow ? "TensorFlow" : project;
  Profile profile{project + "-" + release.text(),
                  concat({"title ", title, " ", release.text(), "\nrequire cuda\nrequire cublas\nrequire cudnn\n"})};
  if (is_tensorflow) profile.text += tensorflow_rules(release);
  profile.caveat = project_row(title, Status::kUnknown,
                               "our newest profile is of " + newest.text() +
                                   ", so we do not know which CUDA and cuDNN this release was tested with");
  profile.caveat->version = release;
  return profile;
}

}  // namespace csc
