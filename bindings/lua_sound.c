#include "bindings/binding_list.h"

const Binding sound_binding = {0};
