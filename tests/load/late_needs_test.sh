# shellcheck shell=bash

# cuDNN is in dnn/ and CUDA in kit/. `creates` needs only cuDNN's graph part, and `convolves` also ops and cnn.
two_users_of_cudnn() {
  split_cudnn dnn 96.4.0 97
  fake_cuda kit 97.1
  library kit/lib cublasLt 97.1.2 ''
  program creates 'int main() { return cudnnCreate(); }' -Ldnn -lcudnn
  program convolves 'int main() { return cudnnConvolutionForward(); }' -Ldnn -lcudnn
}

# `builds` asks for a builder, which opens the missing resources; `runs` refers only to the runtime.
two_users_of_a_tensorrt_without_resources() {
  local tensorrt=(-Ltrt -lnvinfer "-Wl,-rpath,trt")
  library trt nvinfer 95.0.1 "$(opener createInferBuilder_INTERNAL libnvinfer_builder_resource.so.95.0.1)
    $(opener createInferRuntime_INTERNAL)
    $(opener tactic libcublas.so.97)" -ldl
  program builds 'int main() { return createInferBuilder_INTERNAL(); }' "${tensorrt[@]}"
  program runs 'int main(int n) { return n > 5 && createInferRuntime_INTERNAL(); }' "${tensorrt[@]}"
}

a_tensorrt_that_composes_its_resources_name() {
  library trt nvinfer 95.14.1 'void* dlopen(); char* dlerror(); int createInferBuilder_INTERNAL() {
    char name[99];
    sprintf(name, "libnvinfer_builder_resource_sm%d.so.95.14.1", 86);
    return dlopen(name, 2) ? 0 : (puts(dlerror()), 1); }' -ldl "-Wl,-rpath,\$ORIGIN"
  program builds 'int main() { return createInferBuilder_INTERNAL(); }' -Ltrt -lnvinfer -Wl,-rpath,trt
}

# It has headers and a version, as `check` needs, and the parts from dnn/.
add_a_split_cudnn_to_the_kit() {
  fake_cudnn kit 96.4.0 97
  fake_cublas kit 97.1.2
  rm kit/lib/libcudnn_*
  cp -P dnn/libcudnn_* kit/lib
  library kit/lib cudnn 96.4.0 "$(property_getter cudnn 96.4.0) $(opener cudnnCreate libcudnn_{graph,ops}.so)" \
    -ldl "-Wl,-rpath,\$ORIGIN"
}
