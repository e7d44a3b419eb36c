// The system's clocks. Nothing that is simulated may depend on them.
#pragma once

/// Since some fixed moment. It never goes back, and is cheap to read.
double stopwatch_wall_seconds(void);
/// Processor time that the calling thread has used.
double stopwatch_thread_seconds(void);
