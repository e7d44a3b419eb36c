#include "bindings/binding_list.h"

const Binding blade_binding = {0};
