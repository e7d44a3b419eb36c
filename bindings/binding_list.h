// Every binding. `X(name)` stands for the `name_binding` that one file here defines.
#pragma once

#include "bindings/vm/vm.h"

#define BINDINGS(X)                                                                                \
    X(errors)                                                                                      \
    X(loading)                                                                                     \
    X(checking)                                                                                    \
    X(tasks)                                                                                       \
    X(definitions)                                                                                 \
    X(host)                                                                                        \
    X(events)                                                                                      \
    X(actor)                                                                                       \
    X(part)                                                                                        \
    X(combat)                                                                                      \
    X(horde)                                                                                       \
    X(workbench)                                                                                   \
    X(level)                                                                                       \
    X(scene) X(pose) X(chain) X(glory) X(bulletcam) X(blade) X(particle) X(blood) X(sound)

#define DECLARE_BINDING(name) extern const Binding name##_binding;
BINDINGS(DECLARE_BINDING)
#undef DECLARE_BINDING
