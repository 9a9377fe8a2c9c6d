"""peer.py KERNEL N OUT.npy: runs a kernel on the OpenCL runtime, and prints its least CPU time."""
import sys
import time

import numpy
import pyopencl

from workloads import SOURCE, Workload

workload = Workload(sys.argv[1], int(sys.argv[2]))
context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
kernel = pyopencl.Kernel(pyopencl.Program(context, SOURCE.read_text()).build(), workload.kernel)
a, b = workload.inputs()
result = numpy.zeros_like(a)
buffers = [pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=data) for data in (result, a, b)]

times = []
for _ in range(3):
    start = time.process_time()
    kernel(queue, workload.items, workload.block, *buffers, numpy.uint32(workload.n)).wait()
    times.append(time.process_time() - start)
pyopencl.enqueue_copy(queue, result, buffers[0])
numpy.save(sys.argv[3], result)
print(min(times))
