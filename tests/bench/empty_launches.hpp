// Times empty launches of one wave, for HIP and for OpenCL alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>

// The least of five tries, in microseconds a launch, with a wait after every `batch` of them.
template <class Launch, class Wait> double microseconds(Launch launch, Wait wait, int batch)
{
    const int launches = 10000;
    double least = 1e9;
    for (int attempt = 0; attempt < 5; attempt++) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 1; i <= launches; i++) {
            launch();
            if (i % batch == 0)
                wait();
        }
        std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
        least = std::min(least, time.count() / launches);
    }
    return least;
}

template <class Launch, class Wait> void print_times(Launch launch, Wait wait)
{
    double each = microseconds(launch, wait, 1);
    printf("%f %f\n", each, microseconds(launch, wait, 10000));
}
