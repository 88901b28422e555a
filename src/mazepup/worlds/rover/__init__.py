"""A robot with two wheels and some sensors. Lengths are in centimetres; x runs right, and y runs down the page.

`Driving`, and all that it calls as it drives, is compiled with the kernel. docs/kernel.md says what such code may use.
"""
