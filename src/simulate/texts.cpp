#include "simulate/texts.hpp"

#include <array>

namespace cera {

std::span<const Script> gpu_scripts() {
  static constexpr std::array<Script, 6> scripts{{
      {"The GPU runs out of memory in the first epoch",
       "Training stops after a few steps, on a card with 16 GB.",
       "Traceback (most recent call last):\n  File \"train.py\", line 88, in <module>\n    loss.backward()\n"
       "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 512.00 MiB. GPU 0 has a total capacity "
       "of "
       "15.77 GiB of which 210.00 MiB is free.",
       "Halve the batch size, and accumulate gradients over two steps."},
      {"My model is on the GPU but a layer is not",
       "The forward pass fails as soon as I move the model to the GPU.",
       "RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 "
       "and cpu!",
       "Keep the layers in an nn.ModuleList, so that .to() moves them with the rest."},
      {"The loss crashes on the GPU only", "With a new data set, the loss function fails on the GPU.",
       "Assertion `t >= 0 && t < n_classes` failed.\nRuntimeError: CUDA error: device-side assert triggered",
       "Your labels run from 1 to 10. Subtract 1, so that they start at 0."},
      {"A second GPU does not make training faster",
       "Two cards take as long as one, and GPU utilization stays low.",
       "model = DistributedDataParallel(model, device_ids=[rank])",
       "The loader is the bottleneck. Set num_workers=8 and pin_memory=True."},
      {"PyTorch does not use my new GPU", "I changed the graphics card, and now nothing runs with CUDA.",
       "RuntimeError: CUDA error: no kernel image is available for execution on the device",
       "Your wheel is older than the card. Install a newer build of PyTorch."},
      {"Training on four GPUs hangs, then aborts", "All four GPUs go idle near the end of an epoch.",
       "[rank2]: Watchdog caught collective operation timeout: WorkNCCL(SeqNum=812, OpType=ALLREDUCE) ran "
       "for "
       "600012 milliseconds before timing out.",
       "One rank has a batch fewer. Pass drop_last=True to the sampler."},
  }};
  return scripts;
}

std::span<const Script> other_scripts() {
  static constexpr std::array<Script, 5> scripts{{
      {"Shapes do not match in the first linear layer",
       "I changed the image size, and the classifier now fails.",
       "Traceback (most recent call last):\n  File \"net.py\", line 31, in forward\n    return self.head(x)\n"
       "RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x2048 and 512x10)",
       "Change in_features of that layer to 2048."},
      {"How do I freeze part of a model?", "I want to train the last block and leave the rest as it is.",
       "for parameter in model.parameters():\n    parameter.requires_grad = False",
       "Freeze everything, then set requires_grad=True on the last block."},
      {"My checkpoint does not load", "The weights that I saved yesterday are refused today.",
       "RuntimeError: Error(s) in loading state_dict for Net:\n\tUnexpected key(s) in state_dict: "
       "\"module.head.bias\".",
       "Strip the module. prefix from the keys before you load them."},
      {"The validation loss does not fall",
       "The training loss goes down, but the validation loss stays flat.",
       "optimizer = torch.optim.SGD(model.parameters(), lr=0.5)",
       "Lower the learning rate, and call model.eval() before validating."},
      {"An import fails after installing", "The install seemed to go well, yet my script does not start.",
       "ModuleNotFoundError: No module named 'torchvision'",
       "Install it with python -m pip, so that it lands in the environment that you run."},
  }};
  return scripts;
}

std::span<const std::string_view> side_remarks() {
  static constexpr std::array<std::string_view, 4> remarks{
      "I am new to this.",
      "I have read the documentation and searched this forum, and found nothing that fits my case.",
      "The same script ran well last month.",
      "My data set has about forty thousand examples, which I split into a part for training and a part for "
      "validation. I can share more of the code if that helps."};
  return remarks;
}

std::string_view request_for_details() { return "Could you post a short script that shows it?"; }

std::string_view thanks() { return "That fixed it, thank you."; }

}  // namespace cera
