#include "bindings/binding_list.h"

const Binding pose_binding = {0};
