assets = import('gnome').compile_resources('assets', 'assets.gresource.xml', c_name: 'assets')

# Generated code is not ours to hold to our warnings.
assets_dep = declare_dependency(
  sources: assets[1],
  link_with: static_library('assets', assets, dependencies: gio, c_args: '-w'),
)
