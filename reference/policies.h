/* Named answers for operations whose results are otherwise unspecified. */
#ifndef ULPSCOPE_POLICIES_H
#define ULPSCOPE_POLICIES_H

/* For a shift count outside 0..width-1. */
typedef enum ShiftPolicy { SHIFT_UNSPECIFIED, SHIFT_OUT, SHIFT_MASKED } ShiftPolicy;

/* For a float that an integer format cannot hold. Both named policies take NaN to 0. */
typedef enum CastPolicy { CAST_UNSPECIFIED, CAST_SATURATE, CAST_WRAP } CastPolicy;

enum { MAX_PARAMETERS = 4 };

#endif
