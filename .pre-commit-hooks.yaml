# Both hooks always run: pre-commit lists no deleted file, and a delete can break a link.
- id: memfs-doctor
  name: memfs-doctor
  description: Judge what is staged in an agent's memory. Set args to the memory's folders.
  language: node
  entry: memfs-doctor check --staged
  args: [.]
  pass_filenames: false
  always_run: true
  # No `stages`: before 3.2 pre-commit knows that stage only as `commit`, and since 4.0 it warns of that name.
  # A broken link does not stop a commit, and would otherwise not be shown.
  verbose: true

- id: memfs-doctor-all
  name: memfs-doctor (whole memory)
  description: Check the whole of an agent's memory, staged or not. Set args to the memory's folders.
  language: node
  entry: memfs-doctor check
  args: [.]
  pass_filenames: false
  always_run: true
  stages: [manual]
