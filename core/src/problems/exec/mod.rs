//! A problem that another program defines.
