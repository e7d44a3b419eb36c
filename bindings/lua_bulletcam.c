#include "bindings/binding_list.h"

const Binding bulletcam_binding = {0};
