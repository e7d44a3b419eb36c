#include "bindings/binding_list.h"

const Binding particle_binding = {0};
