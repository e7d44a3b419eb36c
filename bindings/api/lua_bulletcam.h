// What the rest of the bindings need from the bullet-cam's.
#pragma once

#include "bindings/vm/vm.h"
#include "features/bulletcam/prediction.h"

/// See DamageRules.judge.
void vm_judge_shot(void *scripts, const Prediction *prediction, Verdict *verdict);
