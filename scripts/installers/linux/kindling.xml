<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that shared-mime-info lacks. It knows notebooks and HDF5. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-numpy-array">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
    <magic><match type="string" offset="0" value="\223NUMPY"/></magic>
  </mime-type>
  <mime-type type="application/x-numpy-archive">
    <comment>NumPy archive</comment>
    <glob pattern="*.npz"/>
  </mime-type>
  <mime-type type="application/x-safetensors">
    <comment>Safetensors checkpoint</comment>
    <glob pattern="*.safetensors"/>
  </mime-type>
  <mime-type type="application/x-pytorch-checkpoint">
    <comment>PyTorch checkpoint</comment>
    <!-- Below the usual weight, since other programs use these extensions too. -->
    <glob pattern="*.pt" weight="40"/>
    <glob pattern="*.pth" weight="40"/>
    <glob pattern="*.ckpt" weight="40"/>
  </mime-type>
  <mime-type type="application/x-torch7">
    <comment>Torch7 file</comment>
    <glob pattern="*.t7"/>
  </mime-type>
</mime-info>
