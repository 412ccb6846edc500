-- One schema for embedded and hosted Supabase. The embedded one translates it for SQLite, so trigger functions
-- keep to plain statements, with no variables or conditions.

create table public.profiles (
  id uuid primary key references auth.users (id) on delete cascade,
  email text,
  display_name text,
  provider text not null,
  created_at timestamptz not null,
  -- One column to search, since the embedded service cannot quote a text inside an `or` filter.
  search_text text generated always as (coalesce(email, '') || ' ' || coalesce(display_name, '')) stored
);
create index profiles_by_age on public.profiles (created_at, id);
create index profiles_by_email on public.profiles (email);

-- Users can write their own metadata, so the admin flag lives where they cannot.
create table public.admins (
  user_id uuid primary key references auth.users (id) on delete cascade
);

create table public.contact_messages (
  id uuid primary key,
  user_id uuid references auth.users (id) on delete cascade,
  name text not null,
  email text not null,
  message text not null,
  handled boolean not null default false,
  created_at timestamptz not null
);
create index contact_messages_by_age on public.contact_messages (created_at, id);
create index contact_messages_by_user on public.contact_messages (user_id);

create function public.create_profile() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into public.profiles (id, email, display_name, provider, created_at)
  values (
    new.id,
    new.email,
    coalesce(new.raw_user_meta_data ->> 'displayName', new.raw_user_meta_data ->> 'full_name'),
    coalesce(new.raw_app_meta_data ->> 'provider', 'email'),
    new.created_at
  );
  return new;
end;
$$;

create function public.update_profile() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.profiles
  set
    email = new.email,
    display_name = coalesce(new.raw_user_meta_data ->> 'displayName', new.raw_user_meta_data ->> 'full_name'),
    provider = coalesce(new.raw_app_meta_data ->> 'provider', 'email')
  where id = new.id;
  return new;
end;
$$;

create trigger create_profile after insert on auth.users
for each row execute function public.create_profile();

create trigger update_profile after update on auth.users
for each row execute function public.update_profile();

alter table public.profiles enable row level security;
alter table public.admins enable row level security;
alter table public.contact_messages enable row level security;

create policy "Users read their own profile" on public.profiles
for select to authenticated using (id = auth.uid());

create policy "Admins read all profiles" on public.profiles
for select to authenticated using (exists (select 1 from public.admins where user_id = auth.uid()));

create policy "Users see whether they are an admin" on public.admins
for select to authenticated using (user_id = auth.uid());

-- Nobody may insert a message: they arrive through the server, which limits their rate.
create policy "Admins read messages" on public.contact_messages
for select to authenticated using (exists (select 1 from public.admins where user_id = auth.uid()));

create policy "Admins mark messages" on public.contact_messages
for update to authenticated using (exists (select 1 from public.admins where user_id = auth.uid()));

create policy "Admins delete messages" on public.contact_messages
for delete to authenticated using (exists (select 1 from public.admins where user_id = auth.uid()));

grant select on public.profiles, public.admins to authenticated;
grant select, update, delete on public.contact_messages to authenticated;
grant all on public.profiles, public.admins, public.contact_messages to service_role;
